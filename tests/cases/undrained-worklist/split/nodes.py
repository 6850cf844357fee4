import boto3


def remove(state):
    boto3.client("s3").delete_object(Bucket="staging", Key=state["ids"][0])
    return {"ids": state["ids"][1:]}
