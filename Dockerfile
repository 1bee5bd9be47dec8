FROM python:3.12-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system --uid 10001 --create-home --home-dir /data keywright

USER keywright
ENV KEYWRIGHT_HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["keywright"]
CMD ["serve", "--host", "0.0.0.0"]
